// https://nodejs.org/api/url.html
module.exports = {
  URL,
  URLSearchParams,
  fileURLToPath(url) {
    if (!String(url).startsWith('file:')) throw binding.error('TypeError', 'ERR_INVALID_URL_SCHEME', 'The URL must be of scheme file');
    return binding.pathOf(String(url));
  },
  pathToFileURL: (file) => new URL(binding.fileURL(library('path').resolve(file))),
};
