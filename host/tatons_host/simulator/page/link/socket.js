// The engine behind `tatons play`, on a WebSocket. Answers come in the order of their requests.

const RETRY_MS = 500;
const TRY_AGAIN_LATER = 1013;

let socket = null;
let waiting = [];

export function listen(onMessage) {
  socket = new WebSocket(new URL("engine", location.href).href.replace("http", "ws"));
  socket.onopen = tellSight;
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if (message.answer) waiting.shift()(message.answer);
    else onMessage(message);
  };
  socket.onclose = ({ code }) => {
    waiting.forEach((resolve) => resolve({ refused: "offline" }));
    waiting = [];
    onMessage({ lost: code === TRY_AGAIN_LATER ? "too_many_windows" : "offline" });
    setTimeout(listen, RETRY_MS, onMessage);
  };
}

/** The server pauses the turn when no window shows it. */
function tellSight() {
  if (socket?.readyState === WebSocket.OPEN) socket.send(document.hidden ? "hidden" : "shown");
}

document.addEventListener("visibilitychange", tellSight);

export async function ask(request) {
  if (socket?.readyState !== WebSocket.OPEN) return { refused: "offline" };
  socket.send(JSON.stringify(request));
  return new Promise((resolve) => waiting.push(resolve));
}
