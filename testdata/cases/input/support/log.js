// Logs events of the given types, with those of the given attributes that they have.
const nameOf = (node) => node ? node.id || node.localName || node.nodeName || 'window' : String(node);
function logEvents(types, attributes = '', more = () => '') {
  for (const type of types.split(' ')) {
    document.addEventListener(type, (event) => {
      const shown = attributes.split(' ').filter((name) => name in event).map((name) =>
        `${name}=${event[name] instanceof EventTarget ? nameOf(event[name]) : JSON.stringify(event[name])}`);
      console.log([type, nameOf(event.target), ...shown, more(event)].join(' ').trim());
    }, true);
  }
}
