console.log('before');
const { body } = document;
new MutationObserver(() => body.append('x')).observe(body, { childList: true });
body.append('x');
