// https://nodejs.org/api/process.html#signal-events
const natives = binding.natives.Process();

const names = Object.keys(library('os').constants.signals); // in the order of their numbers
const harmless = /^SIG(USR1|PIPE|CHLD|CONT|URG|XFSZ|WINCH)$/;

// Reports whether there is such a process.
function send(pid, signal = 'SIGTERM') {
  const name = typeof signal === 'number' ? names[signal - 1] : String(signal).toUpperCase();
  if (signal !== 0 && !names.includes(name)) throw binding.error('TypeError', 'ERR_UNKNOWN_SIGNAL', `Unknown signal: ${signal}`);
  if (/^SIG(STOP|TSTP|TTIN|TTOU)$/.test(name)) binding.missing(name);
  return natives.signal(pid, name ?? '', names.indexOf(name) + 1, !harmless.test(name));
}

function kill(pid, signal) {
  if (!Number.isInteger(Number(pid ?? NaN))) throw library('internal').invalid('pid', 'of type number', pid);
  if (send(Math.abs(pid), signal)) return true;
  throw Object.assign(new Error('kill ESRCH'), { errno: -3, code: 'ESRCH', syscall: 'kill' });
}

module.exports = { send, kill };
