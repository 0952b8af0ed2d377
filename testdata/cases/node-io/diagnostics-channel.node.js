const dc = require('diagnostics_channel');
dc.subscribe('plain', console.log);
dc.channel('plain').publish({ a: 1 });
console.log(dc.unsubscribe('plain', console.log), dc.hasSubscribers('plain'));
const traced = dc.tracingChannel('work');
traced.subscribe(Object.fromEntries(['start', 'end', 'asyncStart', 'asyncEnd', 'error'].map((stage) => [stage, (context) => console.log(stage, context)])));
console.log(traced.traceSync((n) => n + 1, {}, null, 1));
traced.tracePromise(() => Promise.reject('no')).catch(console.log);
traced.traceCallback((done) => setImmediate(done, null, 3), 0, {}, null, console.log);
