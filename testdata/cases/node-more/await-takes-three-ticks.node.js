// In Node 10, awaiting a promise takes three ticks.
// also: node10
async function inner() { console.log('inner'); }
(async () => { await inner(); console.log('after a promise'); })();
(async () => { await 1; console.log('after a value'); })();
Promise.resolve().then(() => console.log(1)).then(() => console.log(2)).then(() => console.log(3));
console.log({ list: [1, 2], map: new Map([[1, 2]]) }, class A {}, () => {});
console.log({ first: 'a'.repeat(40), second: { third: 'b'.repeat(40), fourth: ['c'.repeat(40)] } });
