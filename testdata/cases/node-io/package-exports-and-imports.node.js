require('./support/package');
