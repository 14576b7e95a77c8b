// Folders come in two ways. Chromium cannot read entries in a file:// page, and only it has handles.

interface Item extends DataTransferItem {
  getAsFileSystemHandle?(): Promise<FileSystemHandle>;
}

/** Every file that was dropped, with those in folders named by their paths. */
export async function droppedFiles(transfer: DataTransfer): Promise<File[]> {
  const items: Item[] = [...transfer.items].filter((item) => item.kind === "file");
  const found = items.map((item) => {
    const entry = item.webkitGetAsEntry();
    if (!entry?.isDirectory) return [item.getAsFile() as File];
    return item.getAsFileSystemHandle?.().then((handle) => belowHandle(handle, handle.name)) ?? belowEntry(entry);
  });
  return (await Promise.all(found)).flat();
}

async function belowHandle(handle: FileSystemHandle, path: string): Promise<File[]> {
  if (handle instanceof FileSystemFileHandle) return [new File([await handle.getFile()], path)];
  const found = [];
  for await (const child of (handle as FileSystemDirectoryHandle).values()) {
    found.push(belowHandle(child, `${path}/${child.name}`));
  }
  return (await Promise.all(found)).flat();
}

async function belowEntry(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [new File([file], entry.fullPath.slice(1))];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return files;
    files.push(...(await Promise.all(batch.map(belowEntry))).flat());
  }
}
