// https://nodejs.org/api/url.html
module.exports = {
  ...library('internal/legacyurl'),
  URL,
  URLSearchParams,
  fileURLToPath(url) {
    if (!String(url).startsWith('file:')) throw binding.error('TypeError', 'ERR_INVALID_URL_SCHEME', 'The URL must be of scheme file');
    return binding.pathOf(String(url));
  },
  urlToHttpOptions: (url) => ({
    protocol: url.protocol,
    hostname: url.hostname.replace(/^\[(.*)\]$/, '$1'),
    hash: url.hash,
    search: url.search,
    pathname: url.pathname,
    path: url.pathname + url.search,
    href: url.href,
    ...(url.port && { port: Number(url.port) }),
    ...((url.username || url.password) && { auth: decodeURIComponent(`${url.username}:${url.password}`) }),
  }),
  pathToFileURL: (file) => new URL(binding.fileURL(library('path').resolve(file))),
};
