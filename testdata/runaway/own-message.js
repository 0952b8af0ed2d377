console.log('before');
const error = new Error();
error.message = error;
String(error);
