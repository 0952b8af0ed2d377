let hash = 0;
for (let i = 0; i < 1e4; i++) for (let j = 0; j < 1e4; j++) hash = ((hash << 5) - hash + (i ^ j)) | 0;
console.log(hash);
// 1591212032
