// Run with --host node, then --host node10.
function timer(name) {
  console.log('timer', name);
  Promise.resolve()
    .then(() => console.log('promise', name));
}

setTimeout(timer, 0, 'a');
setTimeout(timer, 0, 'b');
