import { execFile } from "node:child_process";
import { basename, dirname } from "node:path";
import { promisify } from "node:util";
import { gitEnvironment } from "./run-git.ts";

const SETTINGS = ["-c", "uploadpack.allowAnySHA1InWant=true", "-c", "uploadpack.allowFilter=true"];

/** Answers one request of git's smart HTTP protocol by running `git http-backend` as CGI. */
export async function serveGit(gitDir: string, path: string, request: Request): Promise<Response> {
  const body = Buffer.from(await request.arrayBuffer());
  const running = promisify(execFile)("git", [...SETTINGS, "http-backend"], {
    encoding: "buffer",
    maxBuffer: Infinity,
    env: {
      ...gitEnvironment(),
      GIT_PROJECT_ROOT: dirname(gitDir),
      GIT_HTTP_EXPORT_ALL: "1",
      GIT_PROTOCOL: request.headers.get("git-protocol") ?? "",
      PATH_INFO: `/${basename(gitDir)}/${path}`,
      REQUEST_METHOD: request.method,
      QUERY_STRING: new URL(request.url).search.slice(1),
      CONTENT_TYPE: request.headers.get("content-type") ?? "",
      CONTENT_LENGTH: String(body.length),
      HTTP_CONTENT_ENCODING: request.headers.get("content-encoding") ?? "",
    },
  });
  // The backend may exit without reading. Its output and exit code say how the request went.
  running.child.stdin?.on("error", () => {}).end(body);
  const { stdout } = await running.catch(outputOfRefusal);
  return fromCgi(stdout);
}

/** Git fails when asked for a commit that it lacks, having already told the client why. */
function outputOfRefusal(error: unknown): { stdout: Buffer } {
  const stdout = error instanceof Error && "stdout" in error ? error.stdout : undefined;
  if (Buffer.isBuffer(stdout) && stdout.length > 0) return { stdout };
  throw error;
}

function fromCgi(output: Buffer): Response {
  const end = output.indexOf("\r\n\r\n");
  const headers = new Headers();
  for (const line of output.subarray(0, end).toString().split("\r\n")) {
    const colon = line.indexOf(":");
    headers.append(line.slice(0, colon), line.slice(colon + 1));
  }
  const status = Number.parseInt(headers.get("status") ?? "200", 10);
  return new Response(new Uint8Array(output.subarray(end + 4)), { status, headers });
}
