// https://nodejs.org/api/dns.html#dns-promises-api
const { lookup, getDefaultResultOrder, setDefaultResultOrder } = library('dns');

module.exports = { lookup: lookup[Symbol.for('nodejs.util.promisify.custom')], getDefaultResultOrder, setDefaultResultOrder };
