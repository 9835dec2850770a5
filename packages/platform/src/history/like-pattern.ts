/** Text that LIKE takes letter for letter. Prisma's `contains` does not escape it either. */
export function literally(text: string): string {
  return text.replaceAll(/[\\%_]/g, "\\$&");
}
