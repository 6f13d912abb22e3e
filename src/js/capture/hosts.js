/** Which hosts the page may reach, and which addresses are answered from files. */
import fs from 'node:fs';
import path from 'node:path';
import { misuse, warn } from './failure.js';
import { FILES_ORIGIN, serveFile } from './serve.js';

/** @import { BrowserContext } from 'playwright-core' */
/** @import { Visit } from './visit.js' */

/**
 * @typedef {object} Hosts
 * @property {string[] | undefined} allowed names, which may start with "*."; undefined for all
 * @property {boolean} isDefault no option chose them
 * @property {{start: URL, target: string}[]} maps the longest address first
 */

/** A page that is written for window.lookmeter may reach any host, as it always could. It has to be loaded again. */
export class HostsNeeded extends Error {}

const LOOPBACK = ['localhost', '*.localhost', '127.0.0.1', '[::1]', '0.0.0.0'];

/**
 * @param {string[]} patterns
 * @param {string} name
 */
const isAmong = (patterns, name) =>
  patterns.some((pattern) => (pattern.startsWith('*.') ? name.endsWith(pattern.slice(1)) : name === pattern));

/** @param {string} text */
function readMap(text) {
  const [, address, target] = text.match(/^(https?:\/\/[^=?#]+)=(.+)$/s) ?? [];
  if (!URL.canParse(address)) throw misuse(`--map: "${text}" is not of the form https://cdn.example/lib/=vendor/lib`);
  if (!fs.existsSync(target)) throw misuse(`--map: there is no ${target}`);
  return { start: new URL(address), target: path.resolve(target) };
}

/**
 * A build on this machine reaches no other unless it is allowed to, so that its picture depends on the build alone and
 * no service counts a test as a visitor. A site elsewhere is on the network already, and often on several hosts.
 * @param {string} page its address
 * @param {string[]} names from --allow-host
 * @param {string[]} maps from --map
 * @returns {Hosts}
 */
export function readHosts(page, names = [], maps = []) {
  const given = names.flatMap((list) => list.toLowerCase().split(','));
  const bad = given.find((name) => !/^((\*\.)?[\w-]+(\.[\w-]+)*|\[[\da-f:]+\])$/.test(name));
  if (bad !== undefined) {
    throw misuse(`--allow-host: "${bad}" is not a name such as cdn.example or *.example, all or none`);
  }
  const { hostname, origin } = new URL(page);
  const isLocal = origin === FILES_ORIGIN || isAmong(LOOPBACK, hostname) || /^127(\.\d+){3}$/.test(hostname);
  const allowsAll = given.includes('all') || (!isLocal && given.length === 0);
  return {
    allowed: allowsAll ? undefined : [hostname, ...LOOPBACK, ...given.filter((name) => name !== 'none')],
    isDefault: given.length === 0,
    maps: maps.map(readMap).sort((a, b) => b.start.href.length - a.start.href.length),
  };
}

/**
 * @param {Hosts} hosts
 * @param {URL} url
 */
const mapOf = ({ maps }, url) => maps.find(({ start }) => url.href.startsWith(start.href));

/**
 * @param {Hosts} hosts
 * @param {URL} url
 */
export const isBlocked = (hosts, url) => /^(http|ws)/.test(url.protocol) && hosts.allowed !== undefined &&
  !isAmong(hosts.allowed, url.hostname) && !mapOf(hosts, url);

/**
 * Routes do not see redirects, WebSockets or connections that are opened ahead, so other names do not resolve either.
 * A proxy would resolve them, and is kept only for hosts that were allowed.
 * @param {Hosts} hosts
 */
export function blockingFlags({ allowed }) {
  if (!allowed) return [];
  const exceptions = allowed.map((name) => `EXCLUDE ${name.replace(/[[\]]/g, '')}`);
  const needsProxy = allowed.length > LOOPBACK.length + 1;
  return [`--host-resolver-rules=MAP * ~NOTFOUND, ${exceptions.join(', ')}`,
    ...needsProxy ? [] : ['--no-proxy-server']];
}

/**
 * @param {BrowserContext} context
 * @param {Hosts} hosts
 */
export async function routeHosts(context, hosts) {
  await context.route((url) => Boolean(mapOf(hosts, url)) || isBlocked(hosts, url), (route) => {
    const map = mapOf(hosts, new URL(route.request().url()));
    return map ? serveFile(route, map.target, map.start.pathname) : route.abort('blockedbyclient').catch(() => {});
  });
}

/** @param {Visit} visit */
export function demandHosts({ blocked, hosts, mentionsHook }) {
  if (blocked.size > 0 && hosts.isDefault && mentionsHook) throw new HostsNeeded();
}

/** @param {Set<string>} addresses */
export function reportBlocked(addresses) {
  const urls = [...addresses].sort().map((address) => new URL(address));
  for (const host of new Set(urls.map(({ hostname }) => hostname))) {
    // With no query, which may hold a key.
    const [first, ...others] = new Set(urls.filter(({ hostname }) => hostname === host)
      .map(({ origin, pathname }) => origin + pathname));
    warn('blocked-host', `blocked ${first}${others.length > 0 ? ` and ${others.length} more on that host` : ''}`,
      `if the picture needs it, add --allow-host ${host}, or answer it from a folder with --map`);
  }
}
