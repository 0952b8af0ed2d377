// https://nodejs.org/api/os.html
//
// Every run has the same made-up machine, so that nothing of the real one shows.
const cores = 4;
const gigabyte = 2 ** 30;
const user = { uid: 1000, gid: 1000, username: 'user', homedir: '/home/user', shell: '/bin/sh' };
const uptime = () => 3600 + binding.nanoseconds() / 1e9;

const signals = 'HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM STKFLT CHLD CONT STOP TSTP TTIN TTOU URG XCPU XFSZ VTALRM PROF WINCH IO PWR SYS';
const loopback = (address, netmask, family, bits) => ({ address, netmask, family, mac: '00:00:00:00:00:00', internal: true, cidr: `${address}/${bits}` });
let priority = 0;

const facts = {
  arch: 'x64', availableParallelism: cores, endianness: 'LE', freemem: 4 * gigabyte, homedir: user.homedir, hostname: 'localhost',
  machine: 'x86_64', platform: 'linux', release: '6.0.0', tmpdir: '/tmp', totalmem: 8 * gigabyte, type: 'Linux', version: '#1 SMP',
};

module.exports = {
  // In a template, each stands for its answer.
  ...Object.fromEntries(Object.entries(facts).map(([name, value]) => [name, Object.assign(() => value, { [Symbol.toPrimitive]: () => value })])),
  EOL: '\n',
  devNull: '/dev/null',
  uptime,
  loadavg: () => [0, 0, 0],
  userInfo: () => ({ __proto__: null, ...user }),
  cpus: () => Array.from({ length: cores }, () => ({ model: 'Simulated CPU', speed: 3000, times: { user: 0, nice: 0, sys: 0, idle: Math.floor(uptime() * 1000), irq: 0 } })),
  networkInterfaces: () => ({
    lo: [loopback('127.0.0.1', '255.0.0.0', 'IPv4', 8), { ...loopback('::1', Array(8).fill('ffff').join(':'), 'IPv6', 128), scopeid: 0 }],
  }),
  getPriority: () => priority,
  setPriority(...args) {
    priority = args.at(-1);
  },
  constants: {
    signals: Object.fromEntries(signals.split(' ').map((name, i) => [`SIG${name}`, i + 1])),
    errno: Object.fromEntries(Object.entries(library('internal').errnos).map(([code, [number]]) => [code, number])),
    priority: { PRIORITY_LOW: 19, PRIORITY_BELOW_NORMAL: 10, PRIORITY_NORMAL: 0, PRIORITY_ABOVE_NORMAL: -7, PRIORITY_HIGH: -14, PRIORITY_HIGHEST: -20 },
  },
};
