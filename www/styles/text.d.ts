/** A style sheet, bundled by itself, as text. */
declare module "*.css" {
  const text: string;
  export default text;
}
