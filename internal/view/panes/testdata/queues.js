setTimeout(function later() {}, 5000);
requestAnimationFrame(() => draw());
for (let i = 0; i < 4; i++) queueMicrotask(() => i);
scheduler.postTask(function chore() {}, { priority: 'background' });
function draw() {}
function outer() {
  [1].forEach(() => console.log('here'));
}
outer();
