for (var i = 1; i <= 2; i++) {
  setTimeout(() => console.log('var', i), i * 200);
}

for (let j = 1; j <= 2; j++) {
  setTimeout(() => console.log('let', j), j * 300);
}

console.log('loops done, i is', i);
