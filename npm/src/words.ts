// What the package itself says of a test. The rest comes from the binary, in the same language.
// A TypeError for a call that is wrong stays in English, as the engine's do.

const english = {
  noBinary: (name: string) =>
    `The package ${name}, which has frameloop's binary, is not installed. Install frameloop again without --omit=optional, or set FRAMELOOP_BINARY to a binary of the same version.`,
  crashed: (cause: string) => `frameloop's process ended while it was running this page: ${cause}`,
  diverged: 'This page had to be run again, and went another way. Did one of its files change during the test?',
  closed: 'This page is closed.',
  uncaught: (text: string) => `The page had an error that nothing caught:\n${text}`,
  notWhole: (text: string, kind: string) => `The page was not run whole: ${text}\nIf that is meant, give open the option { allow: ['${kind}'] }.`,
  flags: 'In a test, options of open stand for these flags: routes, mocks, root, viewport, limits and so on.',
  lastSteps: (name: string) => `The last steps of ${name}:`,
  report: (url: string) => `Step through the run: ${url}`,
  noReport: (problem: string) => `No report could be written: ${problem}`,
  heldByRoute: (url: string) =>
    `The page is waiting for the route's function to answer ${url}. No time passes in the page until it has, so to make a response slow, give it a delay.`,
  insideRoute: "A route's function cannot use its own page, which is waiting for its answer.",
  unanswered: (url: string) =>
    `The route's function ended without answering ${url}. Return a response, or call route.fulfill or route.abort. To make it slow, give it a delay.`,
  noMatch: (locator: string) => `No element matches ${locator}.`,
  sameRole: (list: string) => `These have that role:\n${list}`,
  ambiguous: (locator: string, count: number, list: string) =>
    `${locator} matches ${count} elements, and one is needed. Narrow it, or use first() or nth().\n${list}`,
  notAField: (element: string) => `${element} is not an input, a textarea or a select.`,
  notToggled: (element: string) => `A click did not change whether ${element} is checked.`,
  waited: (what: string) => `The wait for ${what} was in vain.`,
  rested: (time: string) => `The page had nothing left to do, at ${time} ms.`,
  timedOut: (time: number) => `${time} ms of virtual time passed.`,
  received: (expected: string, received: string) => `Expected: ${expected}\nReceived: ${received}`,
  unawaited: 'A matcher failed after the test had ended. Put await before it.',
  cutResponse: (request: string) => `The response to ${request} did not come whole, or was over 16 MB.`,
  orderFailed: (run: number, why: string) => `The test fails in this order, which was run ${run} of the search: ${why}.`,
  replay: (schedule: string) => `To replay it: allOrders(test, { schedule: '${schedule}' })`,
  onePage: 'A test under allOrders opens exactly one page, with the open that it is given, and with no schedule of its own.',
  cutShort: (runs: number, option: string) =>
    `No order failed in ${runs} runs, but they did not cover every order. Raise the option ${option}, or narrow vary or slack.`,
  keptCrashing: "The search could not finish, since pages kept crashing frameloop's process.",
  crowded: (runs: number) => `No order failed in ${runs} runs, but they did not cover every order: too many tasks were waiting at once.`,
};

const chinese: typeof english = {
  noBinary: (name) => `没有安装 ${name}，frameloop 的可执行文件就在这个包里。请去掉 --omit=optional 重新安装 frameloop，或把 FRAMELOOP_BINARY 设为同一版本的可执行文件。`,
  crashed: (cause) => `frameloop 的进程在运行这个页面时结束了：${cause}`,
  diverged: '这个页面需要重新运行，但结果与之前不同。它的文件是否在测试期间被改动了？',
  closed: '这个页面已经关闭。',
  uncaught: (text) => `页面里有未捕获的错误：\n${text}`,
  notWhole: (text, kind) => `页面没有完整运行：${text}\n如果这正是预期，请给 open 传入选项 { allow: ['${kind}'] }。`,
  flags: '在测试里，请用 open 的选项代替这些命令行参数：routes、mocks、root、viewport、limits 等。',
  lastSteps: (name) => `${name} 的最后几步：`,
  report: (url) => `单步查看这次运行：${url}`,
  noReport: (problem) => `无法写出报告：${problem}`,
  heldByRoute: (url) => `页面正在等待路由函数响应 ${url}。在此之前页面里的时间不会流逝；要让响应变慢，请给它设置 delay。`,
  insideRoute: '路由函数不能使用它所属的页面，因为页面正在等它的响应。',
  unanswered: (url) => `路由函数没有响应 ${url} 就结束了。请返回一个响应，或调用 route.fulfill 或 route.abort。要让响应变慢，请给它设置 delay。`,
  noMatch: (locator) => `没有元素匹配 ${locator}。`,
  sameRole: (list) => `具有该角色的元素有：\n${list}`,
  ambiguous: (locator, count, list) => `${locator} 匹配到 ${count} 个元素，但这里只能有一个。请缩小范围，或使用 first()、nth()。\n${list}`,
  notAField: (element) => `${element} 不是 input、textarea 或 select。`,
  notToggled: (element) => `点击之后，${element} 的选中状态没有改变。`,
  waited: (what) => `没有等到 ${what}。`,
  rested: (time) => `到 ${time} ms 时，页面已经无事可做。`,
  timedOut: (time) => `虚拟时间已经过了 ${time} ms。`,
  received: (expected, received) => `期望：${expected}\n实际：${received}`,
  unawaited: '有一个断言在测试结束之后才失败。请在它前面加上 await。',
  cutResponse: (request) => `对 ${request} 的响应不完整，或超过了 16 MB。`,
  orderFailed: (run, why) => `测试在这种顺序下失败（搜索的第 ${run} 次运行）：${why}。`,
  replay: (schedule) => `重放这种顺序：allOrders(test, { schedule: '${schedule}' })`,
  onePage: 'allOrders 里的测试必须用传给它的 open 打开恰好一个页面，并且不能自己指定 schedule。',
  cutShort: (runs, option) => `${runs} 次运行都没有失败，但还没有覆盖所有顺序。请调大选项 ${option}，或缩小 vary、slack。`,
  keptCrashing: '页面一再导致 frameloop 的进程崩溃，搜索无法完成。',
  crowded: (runs) => `${runs} 次运行都没有失败，但还没有覆盖所有顺序：同时等待的任务太多了。`,
};

const locale = process.env.FRAMELOOP_LANG || new Intl.Collator().resolvedOptions().locale;
export const language = /^zh/i.test(locale) ? 'zh' : 'en';
export const say = language === 'zh' ? chinese : english;
