console.log('before');
const object = {};
Object.setPrototypeOf(object, new Proxy(object, {}));
object.missing;
