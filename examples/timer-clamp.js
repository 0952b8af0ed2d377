let depth = 0;

function again() {
  const asked = performance.now();
  setTimeout(function fired() {
    const waited = performance.now() - asked;
    console.log(`timer ${++depth}:`,
      waited < 3.5 ? 'at once' : 'after 4 ms');
    if (depth < 8) again();
  }, 0);
}
again();
