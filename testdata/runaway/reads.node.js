console.log('before');
const fs = require('fs');
(function read() {
  fs.readFile(__filename, read);
  fs.readFile(__filename, read);
})();
