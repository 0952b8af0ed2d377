// Calls back in the microtask where "await value" resumes.
return async (value, fulfilled, rejected) => {
  try {
    value = await value;
  } catch (reason) {
    return void rejected(reason);
  }
  fulfilled(value);
};
