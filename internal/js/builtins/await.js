// Calls back in the microtask where "await value" resumes.
() => async (value, fulfilled, rejected) => {
  try {
    value = await value;
  } catch (reason) {
    return void rejected(reason);
  }
  fulfilled(value);
};
