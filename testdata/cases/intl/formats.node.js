require('./support/intl.js');
