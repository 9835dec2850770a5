/**
 * Fits text to the picture. For a character that its font lacks, the renderer would fetch a font
 * or an emoji from the internet, and so send the text there.
 */
export function drawable(text: string, length: number): string {
  const plain = text
    .normalize("NFKD")
    .replaceAll(/\p{Mark}/gu, "")
    .replaceAll(/[^ -~]/gu, "?");
  return plain.length <= length ? plain : `${plain.slice(0, length - 3)}...`;
}
