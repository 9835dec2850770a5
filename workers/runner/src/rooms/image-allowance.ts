const MOST_IMAGE_BYTES = 2_000_000;
const MOST_BYTES_OF_IMAGES = 100_000_000;
const JPEG = Buffer.of(0xff, 0xd8, 0xff);

/** Says which of a run's screenshots to store. A name is a digest, so a page that is seen again costs nothing. */
export function imageAllowance(): (name: string, image: Buffer) => boolean {
  const stored = new Set<string>();
  let bytesLeft = MOST_BYTES_OF_IMAGES;
  return (name, image) => {
    const fits = image.length <= Math.min(MOST_IMAGE_BYTES, bytesLeft);
    if (stored.has(name) || !fits || !image.subarray(0, JPEG.length).equals(JPEG)) return false;
    stored.add(name);
    bytesLeft -= image.length;
    return true;
  };
}
