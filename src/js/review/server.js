/**
 * The page of a review, on the loopback address. Its address is /PATH/#SECRET. PATH lets a browser read the page.
 * The page trades SECRET, once, for the token that accepting needs, and keeps that in its origin's storage. A cookie
 * would not do: browsers send it to every other port of localhost too.
 */
import { Buffer } from 'node:buffer';
import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import http from 'node:http';
import { STYLE, runPage } from './page.js';

/**
 * A shot that differs from its golden, as review.json lists it.
 * @typedef {object} Change
 * @property {number} number the shot's on the page
 * @property {string} name
 * @property {string} mark
 * @property {string | null} obstacle the code of a warning that keeps it from being accepted
 * @property {string[]} words those of the `check --update` that accepts it
 */
/** @typedef {[status: number, body: string]} Answer */

const newSecret = () => randomBytes(18).toString('base64url');

/**
 * @param {string | undefined} given
 * @param {string | undefined} secret
 */
function isSecret(given = '', secret = '') {
  const [a, b] = [Buffer.from(given), Buffer.from(secret)];
  return b.length > 0 && a.length === b.length && timingSafeEqual(a, b);
}

/** @param {string} nonce */
const headersFor = (nonce) => ({
  'Content-Security-Policy': "default-src 'none'; img-src data:; style-src 'unsafe-inline'; connect-src 'self'; " +
    `script-src 'nonce-${nonce}'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'`,
  'Cache-Control': 'no-store',
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Referrer-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
  'X-Frame-Options': 'DENY',
});

/**
 * The report's own policy allows no request, so the header's takes its place.
 * @param {string} html
 * @param {import('./page.js').Shown[]} changes
 * @param {string} nonce
 */
function pageOf(html, changes, nonce) {
  const script = `<script nonce="${nonce}">`, data = JSON.stringify(changes).replaceAll('<', '\\u003c');
  const [, before, after] = html.match(/^([^]*)<script>([^]*)<\/body>/) ?? [];
  return `${before.replace(/<meta http-equiv="Content-Security-Policy".*/, '')}${script}${after}` +
    `<style>${STYLE}</style>\n${script}(${runPage})(${data});</script>\n</body>\n</html>\n`;
}

/**
 * Serves until the page asks to finish, or `stop` is aborted.
 * @param {string} html
 * @param {Change[]} changes
 * @param {(change: Change) => Promise<void>} accept
 * @param {AbortSignal} stop
 * @returns {Promise<{address: string, ended: Promise<number>}>} `ended` gives how many were accepted
 */
export async function serve(html, changes, accept, stop) {
  const folder = newSecret(), secret = newSecret(), nonce = newSecret();
  const accepted = new Set(), finished = new AbortController();
  /** @type {string | undefined} */
  let token;
  /** @type {Promise<unknown>} */
  let queue = Promise.resolve();

  /**
   * One at a time, since each draws a shot.
   * @param {Change} change
   * @returns {Promise<Answer>}
   */
  const acceptInTurn = (change) => (queue = queue.then(async () => {
    if (stop.aborted) throw new Error('the review has ended');
    if (!accepted.has(change)) await accept(change);
    accepted.add(change);
  }).then(() => /** @type {Answer} */ ([200, 'Accepted']), (error) => /** @type {Answer} */ ([409, error.message])));

  /**
   * @param {string} action
   * @param {string | undefined} bearer
   * @returns {Promise<Answer>}
   */
  async function act(action, bearer) {
    if (action === 'claim') {
      if (token || !isSecret(bearer, secret)) return [403, 'Another browser has this review, or the address is cut.'];
      return [200, token = newSecret()];
    }
    if (!isSecret(bearer, token)) return [403, 'Only the browser that first opened the review can do this.'];
    if (action === 'finish') return [200, 'Finished'];
    const change = changes.find(({ number, obstacle }) => action === `accept-${number}` && !obstacle);
    return change ? acceptInTurn(change) : [404, 'There is no such change.'];
  }

  const server = http.createServer(async (request, response) => {
    const { method, url = '', headers: { host, origin, authorization } } = request;
    const [, given, action] = url.match(/^\/([^/]*)\/([^/]*)$/) ?? [];
    const send = (/** @type {Answer} */ [status, body], type = 'text/plain') =>
      response.writeHead(status, { ...headersFor(nonce), 'Content-Type': `${type}; charset=utf-8` }).end(body);
    // Any other name may be a web site's, which has pointed it here.
    if (host !== `127.0.0.1:${port}` && host !== `localhost:${port}`) return send([403, 'This is not the host.']);
    if (!isSecret(given, folder)) return send([404, 'Open the address that lookmeter printed.']);
    if (method !== (action ? 'POST' : 'GET')) return send([405, 'This is not the method.']);
    if (!action) {
      const shown = changes.map((change) =>
        ({ number: change.number, name: change.name, obstacle: change.obstacle, accepted: accepted.has(change) }));
      return send([200, pageOf(html, shown, nonce)], 'text/html');
    }
    if (origin !== `http://${host}`) return send([403, 'This is not the page of the review.']);
    const answer = await act(action, authorization?.replace(/^Bearer /, ''));
    if (action === 'finish' && answer[0] === 200) response.on('close', () => finished.abort());
    send(answer);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());

  async function end() {
    if (!stop.aborted) await Promise.race([once(stop, 'abort'), once(finished.signal, 'abort')]);
    server.close();
    server.closeAllConnections();
    await queue;
    return accepted.size;
  }
  return { address: `http://127.0.0.1:${port}/${folder}/#${secret}`, ended: end() };
}
