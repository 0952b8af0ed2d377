// https://nodejs.org/api/async_hooks.html#class-asyncresource
//
// With no AsyncLocalStorage and no hooks, there is no context for a resource to restore.
class AsyncResource {
  runInAsyncScope(fn, self, ...args) {
    return fn.apply(self, args);
  }

  emitDestroy() {
    return this;
  }
}

module.exports = { AsyncResource };
