import { expect, test } from "vitest";
import { decodeSource, UndecodableSource } from "./source-encoding.ts";

const bytes = (text) => Buffer.from(text, "latin1");

test.each([
  ["typescript", "\xef\xbb\xbfa = '\xc3\xa9'\r\n", "a = 'é'\r\n"],
  ["python", "# -*- coding: Latin-1 -*-\na = '\xe9'", "# -*- coding: Latin-1 -*-\na = 'é'"],
  [
    "python",
    "#!/bin/python\r\n# coding=cp1252\r\n'\x80'",
    "#!/bin/python\r\n# coding=cp1252\r\n'€'",
  ],
  ["python", "# coding: shift_jis\n'\x82\xa0'", "# coding: shift_jis\n'あ'"],
  ["python", "# coding: utf-8-unix\n'\xc3\xa9'", "# coding: utf-8-unix\n'é'"],
  ["python", "a\n# coding: latin-1\n'\xc3\xa9'", "a\n# coding: latin-1\n'é'"],
  ["python", "\n\t# coding:\tiso_8859_1\n'\xe9\x81'", "\n\t# coding:\tiso_8859_1\n'é\x81'"],
  ["python", "  # A.\r# coding=latin1-dos\r'\xe9'", "  # A.\r# coding=latin1-dos\r'é'"],
  ["python", "# coding: UTF8-unix\n'\xc3\xa9'", "# coding: UTF8-unix\n'é'"],
  ["python", "# coding: iso8859-15\n'\xa4'", "# coding: iso8859-15\n'€'"],
  ["python", "\xef\xbb\xbf# coding: latin-1\n'\xc3\xa9'", "# coding: latin-1\n'é'"],
])("%s saved as %j is read, and written back the same way", async (language, saved, text) => {
  const source = await decodeSource(bytes(saved), language);
  expect(source.text).toBe(text);
  expect(source.encode(`${text} + 1`)).toEqual(bytes(`${saved} + 1`));
});

test.each([
  ["python", "a = '\xe9'", "Not valid UTF-8 text"],
  ["javascript", "# coding: latin-1\n'\xe9'", "Not valid UTF-8 text"],
  ["python", "# coding: ascii\n'\xe9'", "Not valid ascii text"],
  ["python", "# coding: cp1252\n'\x81'", "Not valid cp1252 text"],
  ["python", "# coding: klingon\n", "Unknown encoding klingon"],
])("%s saved as %j is refused: %s", async (language, saved, message) => {
  await expect(decodeSource(bytes(saved), language)).rejects.toThrow(
    new UndecodableSource(message),
  );
});
