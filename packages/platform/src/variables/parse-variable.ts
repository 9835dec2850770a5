import { InvalidInputError } from "../access/errors.ts";

export const MAX_VARIABLES = 50;
const MAX_NAME_LENGTH = 100;
/** Fifty of these fit well within the 2 MB that Linux gives a process's arguments and environment. */
const MAX_VALUE_BYTES = 16 * 1024;

/** They reach the scorer's own process, so these would choose its programs, folders or code. */
const RESERVED = [
  /^(PATH|HOME|PWD|OLDPWD|TMPDIR|TMP|TEMP|SHELL|IFS|ENV|CDPATH|PS4|SHELLOPTS|BASHOPTS)$/,
  /^(PROCTOR|LD|DYLD|GLIBC|BASH|GIT_CONFIG)_/,
  /^(GCONV_PATH|LOCPATH|OPENSSL_(CONF|MODULES|ENGINES))$/,
  /^GIT_(DIR|WORK_TREE|INDEX_FILE|EXEC_PATH|COMMON_DIR|OBJECT_DIRECTORY|EXTERNAL_DIFF|CONFIG)$/,
  /^NODE_(OPTIONS|PATH|V8_COVERAGE|COMPILE_CACHE|CHANNEL_FD|PRESERVE_SYMLINKS|ICU_DATA)$/,
  /^NAPI_RS_/,
  /^PYTHON(PATH|HOME|STARTUP|INSPECT|OPTIMIZE|HASHSEED|DONTWRITEBYTECODE|PYCACHEPREFIX|PLATLIBDIR)$/,
  /^(VIRTUAL_ENV|PYTEST_(ADDOPTS|PLUGINS|DISABLE_PLUGIN_AUTOLOAD)|__PROTO__)$/,
];

export function parseName(typed: string): string {
  const name = typed.trim();
  if (name.length > MAX_NAME_LENGTH) {
    throw new InvalidInputError(`A name can have at most ${MAX_NAME_LENGTH} characters.`);
  }
  // The refusal does not repeat it, since NAME=value is easily pasted here.
  if (!/^[A-Za-z_]\w*$/.test(name)) {
    throw new InvalidInputError("A name has letters, digits and _, and no digit first.");
  }
  if (RESERVED.some((pattern) => pattern.test(name.toUpperCase()))) {
    throw new InvalidInputError(
      `${name} is reserved, since it would change how Proctor runs tests.`,
    );
  }
  return name;
}

/** Exactly as typed: a browser sends each line break as CRLF. */
export function parseValue(sent: string): string {
  const value = sent.replaceAll("\r\n", "\n");
  if (value === "") throw new InvalidInputError("Give a value.");
  if (value.includes("\0")) throw new InvalidInputError("A value cannot hold a NUL character.");
  if (Buffer.byteLength(value) > MAX_VALUE_BYTES) {
    throw new InvalidInputError(`A value can have at most ${MAX_VALUE_BYTES / 1024} KiB.`);
  }
  return value;
}
