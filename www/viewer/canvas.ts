import type { Ink, Pen } from "../figures/pen.js";
import type { Theme } from "../figures/theme.js";

/** Clears a canvas at this size, and returns a pen for it. */
export function canvasPen(canvas: HTMLCanvasElement, theme: Theme, width: number, height: number): Pen {
  const ratio = devicePixelRatio;
  Object.assign(canvas, { width: Math.round(width * ratio), height: Math.round(height * ratio) });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.scale(ratio, ratio);
  Object.assign(context, { lineJoin: "round", textBaseline: "middle" });
  // Browsers draw lines of one device pixel many times faster than wider ones.
  const hairline = 1 / ratio;

  function paint(path: Path2D, { stroke, fill, width = 1, opacity = 1, dash = [] }: Ink): void {
    context.globalAlpha = opacity;
    if (fill) {
      context.fillStyle = fill;
      context.fill(path);
    }
    if (stroke) {
      Object.assign(context, { strokeStyle: stroke, lineWidth: width, lineCap: width > hairline ? "round" : "butt" });
      context.setLineDash(dash);
      context.stroke(path);
    }
  }

  function placed(x: number, y: number, angle: number, draw: () => void): void {
    context.save();
    context.translate(x, y);
    context.rotate(angle);
    draw();
    context.restore();
  }

  return {
    theme,
    hairline,
    line(points, ink) {
      const path = new Path2D();
      for (const point of points) path.lineTo(point[0], point[1]);
      paint(path, ink);
    },
    shape: (outline, at, ink, angle = 0) => placed(...at, angle, () => paint(new Path2D(outline), ink)),
    text(text, at, { colour = theme.ink, size = 12, bold, anchor = "start", halo, upright } = {}) {
      placed(...at, upright ? -Math.PI / 2 : 0, () => {
        context.font = `${bold ? 600 : 400} ${size}px ${theme.font}`;
        context.textAlign = anchor === "middle" ? "center" : anchor;
        context.setLineDash([]);
        Object.assign(context, { globalAlpha: 1, fillStyle: colour, strokeStyle: theme.paper, lineWidth: 4 });
        if (halo) context.strokeText(text, 0, 0);
        context.fillText(text, 0, 0);
      });
    },
    within(box, draw) {
      placed(0, 0, 0, () => {
        context.beginPath();
        context.rect(box.x, box.y, box.width, box.height);
        context.clip();
        draw();
      });
    },
  };
}
