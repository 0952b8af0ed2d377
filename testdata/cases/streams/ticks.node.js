require('./support/ticks.js');
