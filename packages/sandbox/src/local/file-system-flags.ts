import { existsSync, realpathSync } from "node:fs";
import { dirname } from "node:path";
import type { Mount } from "../sandbox.ts";

/** Programs and libraries, and the parts of /etc that they need and that hold no secret. */
const SYSTEM = [
  ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64"],
  ["/etc/alternatives", "/etc/ld.so.cache", "/etc/ld.so.conf", "/etc/ld.so.conf.d"],
  ["/etc/localtime", "/etc/os-release", "/etc/fonts", "/etc/mime.types"],
  ["/etc/nsswitch.conf", "/etc/protocols", "/etc/services"],
  ["/etc/ssl/certs", "/etc/ssl/cert.pem", "/etc/ssl/openssl.cnf", "/etc/ca-certificates"],
  ["/etc/pki/ca-trust", "/etc/pki/tls/certs", "/etc/pki/tls/cert.pem"],
  "/sys/devices/system/cpu",
].flat();

/** Bubblewrap's arguments for a file system that starts empty and gains only what is listed. */
export function fileSystemFlags(mounts: Mount[], hidden: string[]): string[] {
  const system = SYSTEM.filter((path) => existsSync(path));
  const covered = hidden
    .filter((path) => existsSync(path))
    .map((path) => realpathSync(path))
    .filter((path) => system.some((folder) => path.startsWith(`${folder}/`)));
  // A parent has to be mounted before what lies in it.
  const inOrder = mounts.toSorted((a, b) => a.target.length - b.target.length);
  return [
    system.flatMap((path) => bind({ source: path, target: path })),
    covered.sort().flatMap((path) => ["--tmpfs", path]),
    ["--proc", "/proc", "--dev", "/dev", "--perms", "1777", "--tmpfs", "/dev/shm"],
    inOrder.flatMap(bind),
    ["--remount-ro", "/"],
  ].flat();
}

function bind({ source, target, writable }: Mount): string[] {
  // Parents that bubblewrap makes unasked are closed to any user but its own.
  return ["--dir", dirname(target), writable ? "--bind" : "--ro-bind", source, target];
}
