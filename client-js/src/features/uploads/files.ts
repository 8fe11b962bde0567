import { useEffect, useMemo } from "preact/hooks";

export const PICTURE_TYPES = "image/png,image/jpeg,image/webp";

export const isPicture = (file: File) => file.type.startsWith("image/") || /\.(png|jpe?g|webp)$/i.test(file.name);

export const pastedCells = (text: string) => new File([text], "Pasted cells");

export function fileSize(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1000)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** An address at which the page can show a picture that has not been sent yet. */
export function useLocalPicture(file: File | null | undefined): string | undefined {
  const address = useMemo(() => (file && isPicture(file) ? URL.createObjectURL(file) : undefined), [file]);
  useEffect(() => () => address && URL.revokeObjectURL(address), [address]);
  return address;
}
