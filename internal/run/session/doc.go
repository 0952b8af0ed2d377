// Package session is the one protocol by which frameloop's front ends run programs: the window,
// check's workers, and clients in JavaScript. It is not public, and may change with any release.
//
// [Session.Handle] takes one [Request] and gives its replies. It knows of no pipe and no process.
// Package pipe serves it on standard input and output, as "frameloop session". In a Web Worker, pass
// each message to [ParseRequest] and post each [Reply.JSON].
//
// # Messages
//
// A message is a JSON object, and over a pipe it is one line. Every request has the [Version], an id
// of the client's choosing, and an op. Requests are answered one at a time, in order, so a client
// need not wait before it sends the next. Each gets any number of replies that have "more", and then
// one that has not:
//
//	→ {"version":1,"id":1,"op":"open","config":{"file":"a.html","source":"<p>Hi</p>"}}
//	← {"id":1,"status":{…}}
//	→ {"version":1,"id":2,"op":"advance","program":1,"to":"load"}
//	← {"id":2,"status":{"now":…,"reached":…,"events":…,"inputs":0,"idle":false,"exit":0}}
//	→ {"version":1,"id":3,"op":"query","program":1,"what":"text","selector":"p"}
//	← {"id":3,"status":{…},"text":"Hi"}
//
// Times are virtual, in milliseconds, except within "show" and "view", which package panes describes.
// A cursor is an event's index in the run. An unknown field is an error.
//
// Any request may have "lang", which is "en" unless it is "zh". It is the language of a failure's text, of a view and
// of the steps query. What is spelt as a command's --json is the same in every language.
//
// # Operations
//
// A program is named by the id of the request that opened it. Several may be open, and they share nothing.
//
//	op        fields                     reply
//	open      config, statements, stream
//	advance   to: "load"|"frame"|"idle"
//	          by: TIME
//	          permit: {until, events}
//	input     actions: ["click #save"]
//	          inputs: [{time, type, …}]  accepted
//	evaluate  script                     text, as console.log would print the value
//	query     what, and see below
//	view      cursor, show               view, a [panes.View] for the [panes.Request] in show
//	close
//	explore   config, search             found, for each order as it is found; then explored, as explore --json
//	check     config, budgets, search,   report, as check --json. With search, it checks every order.
//	          watch
//
// Variables are recorded only with "statements". To open an object in a view, put its row's path in show's "opened", and
// to see another call's variables, give its place on the stack as "frame".
//
// Explore and check open nothing. Search has the fields of [explore.Options], and budgets those of [check.Budgets].
//
// A config has the fields of [program.Config], in any case of letters. With "source", the main file need not
// exist. With "files" (text) or "bytes" (base64), which map paths to contents, nothing is read from the machine.
// Its "routes" are a list, as in a file for --routes. Open runs nothing.
//
//	what               fields          reply
//	text, box          selector        text, box. Like evaluate, box runs a task.
//	console, errors    cursor          lines, up to the cursor
//	frames             -               frames
//	findings, gaps     -               findings, gaps, as check --json
//	requests           -               requests, all that the program has sent to the network
//	pixel              x, y, cursor    pixel, as [r, g, b, a], of the frame last painted
//	picture            cursor          png, in base64, of the same
//	steps              cursor          text, the steps around the cursor
//
// # Tests
//
// A program that is opened with "test", a [Test], has "troubles" in its replies: each uncaught error, and each gap that fails a test, once.
//
//	op        fields                     reply
//	call      script, args, selector     value, as [driver.Driver.Call] gives it
//	linger    -                          waited, as [driver.Driver.Linger] gives it
//	seek      question                   evidence, for a [driver.Question] about the frames so far
//	query     what: "elements", selector elements
//	          "responses", "account"     responses, of a Node server; text, every step
//	route     route, asks                It goes ahead of the others.
//	answer    route, without a url       what the request that was held up would have had
//	finish    -                          the troubles that count only when a test is over
//	report    -                          text, the page that steps through the run so far
//	orders    search, or else program    order
//
// When a route that asks is matched, the request in hand ends early with "asked". Its program then takes only answer
// and close, while others go on as usual.
//
// Orders begins a search whose runs the client makes, and which is named and closed as a program is. For each order, open a
// program with the search in its "test", drive it, and send orders again.
//
// # Lessons
//
//	op        fields                     reply
//	examples  -                          examples, each a [gallery.Entry]
//	read      text: {name, source, …}    read, a [gallery.Reading]: how to run an editor's text, and its question
//	predict   config, statements, guess  quiz, a [panes.Quiz]: the lines to put in order, and the verdict on a guess
//	races     program, or config         races, from a short search. A program's views then have its orders and marks.
//	report    config                     text, the page that run --report writes
//
// For a lesson, the actions in predict's config are the lesson's "do". The verdict's step is then one of a program that
// is opened with the same config and statements, and the verdict's schedule if it has one.
// To play another order, open the program again with its schedule.
//
// # A viewer in another thread
//
//	op        fields                     reply
//	source    file                       text, of one of a view's files
//	paint     cursor                     pixels and width, at two to the CSS pixel; none before the first frame
//	learn     races                      The program's views then have them. They are another session's reply to races.
//	halt      why, a [words.Message]     The program never runs again, and its last step says why.
//
// # Two ways to run
//
// A test drives: to, by, actions and evaluate mean what they do in package frametest, and finish any task that has begun.
//
// A viewer permits: the program runs until a time or a count of events, and is held there even in the middle
// of a task. It is held at an event, which after a skipped busy-wait may be well past the time. Inputs, which are
// spelt as in explain --json, are taken even then, and the program goes on under the same permit.
// To give input in the past, open the program again with the accepted times in config's inputs.
// Driving a held program first lets it finish its task, and at most what it was permitted, and ends the permit.
//
// A program opened with "stream" sends its events as they happen, in any of a request's replies, and keeps none
// to answer view or a query about the past from. Over a pipe, a new permit or input for it
// cuts the request in hand short. Its gaps come as "leftOut", whenever they change.
//
// # Failures
//
// A reply's error is a [Failure]. Most leave the program as it was. After one with "limit", it will not run again,
// but can still be queried. After one with "fatal", as when a script fills the memory or cannot be stopped, the process exits.
// What a script throws is no failure, except in evaluate: see the errors query, and the status's exit.
// A client that gives a verdict must also ask for the gaps.
//
// # Gob
//
// A client in Go sends the same types in gob. The JSON of events and reports is for people's tools: it has
// no pictures, and cannot be read back.
package session
