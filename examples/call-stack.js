function square(n) {
  return n * n;
}

function printSquare(n) {
  const result = square(n);
  console.log(`${n} squared is ${result}`);
}

setTimeout(() => printSquare(2), 0);
printSquare(4);
