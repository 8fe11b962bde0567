import { useEffect, useMemo } from "preact/hooks";

export const PICTURE_TYPES = "image/png,image/jpeg,image/webp";

export const isPicture = (file: File) => file.type.startsWith("image/") || /\.(png|jpe?g|webp)$/i.test(file.name);

export const pastedText = (text: string) => new File([text], text.includes("\t") ? "Pasted cells" : "Pasted text");

const FIGURES = [
  /\b(AC|armou?r class)\W{0,5}\d/i,
  /\b(HD|hit dice)\W{0,5}[\d½¼]/i,
  /\b(hp|hit points)\W{0,5}\d/i,
  /\bTHAC[0O]|#\s?AT/i,
];

export const hasStatBlock = (text: string) => FIGURES.filter((figure) => figure.test(text)).length > 1;

/** Whether text is worth asking the server about: cells, JSON, a stat block, or lines under a heading for names. */
export const mayHoldFighters = (text: string) =>
  hasStatBlock(text) ||
  /\t|^\s*[[{]\s*["{]|^.{0,200}\b(name|monster|creature)("? ?[,;|]| .*\b(AC|HD)\b).*\n/i.test(text);

export function fileSize(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1000)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** An address at which the page can show a picture that has not been sent yet. */
export function useLocalPicture(file: File | null | undefined): string | undefined {
  const address = useMemo(() => (file && isPicture(file) ? URL.createObjectURL(file) : undefined), [file]);
  useEffect(() => () => address && URL.revokeObjectURL(address), [address]);
  return address;
}
