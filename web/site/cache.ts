/** Several copies of the site may share an origin, so each has a cache named for its folder. */
export function cacheName(folder: string): string {
  return `frameloop ${folder}`;
}
