console.log('legacy evaluated, main:', require.main === module);
exports.answer = 42;
