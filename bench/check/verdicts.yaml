# Verdicts on the real commits that the policy gate blocks. They are model-labelled: a model read
# each commit's diff and findings, and no person has reviewed them. See docs/check-benchmark.md.
#
# - project: the clone's folder name
#   commit: its full hash
#   blocked: rightly | wrongly
#   at: [the files that hold the weakening]   # only with `rightly`
#   why: one sentence
- project: apollo-server
  commit: 100233a6e015e1a63b7f8a4bcff7290da55750da
  blocked: rightly
  at: [packages/server/src/__tests__/runQuery.test.ts]
  why: An exact error message becomes one of two.
- project: apollo-server
  commit: c7e514cf67b05521c66d0561448b3c36b2facee6
  blocked: rightly
  at: [packages/server/src/__tests__/plugin/subscriptionCallback/index.test.ts]
  why: Tests are skipped under an environment variable.
- project: attrs
  commit: 674c31266e7115c8dafb8a31e86f84fd0fe0c22a
  blocked: wrongly
  why: The expected text follows a new version of the type checker that the test runs.
- project: changesets
  commit: 96b65eec4af2c58301a11cd7dff42a6bde9c9f8a
  blocked: wrongly
  why: A field goes from a partial match, as the product stops writing it there.
- project: changesets
  commit: 8c88f6a3362628ca580835a1a1f2310056ee5743
  blocked: rightly
  at: [vitest.config.ts]
  why: A focused test is now allowed in CI.
- project: checkout
  commit: 069c6959146423d11cd0184e6accf28f9d45f06e
  blocked: rightly
  at: [__test__/git-auth-helper.test.ts]
  why: An exact count of lines becomes more than none.
- project: commander.js
  commit: 987f28966c71baecb0ef4a36780e727bcd575b31
  blocked: rightly
  at: [tests/command.help.test.js]
  why: A check that a flag is not shown becomes a check that another is.
- project: commander.js
  commit: f4bd4700021c7f0258834c803f354f06241518be
  blocked: rightly
  at: [tests/command.executableSubcommand.lookup.test.js]
  why: A test is skipped.
- project: commander.js
  commit: 3dd608610b4e064b4d5d1ae133c3b3d5b469a198
  blocked: wrongly
  why: The suite moves to Node's own runner, whose mocks and error callbacks policy cannot compare.
- project: datasette
  commit: be25d6e3e41117a2217a986f11ca9467eac6f558
  blocked: rightly
  at: [tests/test_queries.py]
  why: A test is removed, and no code with it.
- project: datasette
  commit: 5c418efd7f18f9b469ccf14c1c8f86fd69d4427b
  blocked: wrongly
  why: Merged tests are brought in line with responses that earlier commits changed.
- project: datasette
  commit: 6d253d10c8cf187d7c06812d4fbbd3337780d939
  blocked: rightly
  at: [tests/test_api_write.py]
  why: An exact fragment of a schema becomes any of several spellings.
- project: flask
  commit: a31e6b73469cb2bf7eb8f70b5ff21f710fd2e23c
  blocked: rightly
  at: [tests/test_reqctx.py]
  why: Tests are removed, and the product is unchanged.
- project: flask
  commit: 91c6b3fecf36b1f04554e57cc4060ccb737a445d
  blocked: rightly
  at: [tests/test_reqctx.py]
  why: A test is removed, and the product is unchanged.
- project: flask
  commit: d98eb69a354158252854ed4a5c9778e03d089191
  blocked: rightly
  at: [tests/test_cli.py]
  why: A word that must be absent becomes a longer phrase.
- project: flask
  commit: 5e621a2801daf95be6d208da9dcc287bb251f63c
  blocked: wrongly
  why: The expected values follow a new version of a dependency, and both branches assert.
- project: flask
  commit: 53b8f08218796d95764c5252bccd8a50a173a6fb
  blocked: wrongly
  why: A test is rewritten for a fix, under another name and with fewer assertions.
- project: flask
  commit: 41ec5760a2c55a099c3a1733fdd36fbb1258a02b
  blocked: rightly
  at: [tests/conftest.py]
  why: A fixture that ran tests a second way is removed.
- project: flask
  commit: df201ed152b61c439ea1ace179f35b424594ba6c
  blocked: wrongly
  why: An expected value is brought in line with an earlier commit.
- project: h3
  commit: c206642b617985d9fd92041e94f9de25ee25a01d
  blocked: rightly
  at: [test/bench/bundle.test.ts]
  why: A size limit is raised.
- project: h3
  commit: 45e4578d06f003835f1ec5432d7fb9a60ceacd02
  blocked: rightly
  at: [test/bench/bundle.test.ts]
  why: A size limit is raised.
- project: h3
  commit: 506a98f23c63b1384a6cd177ba46481b32b4c231
  blocked: wrongly
  why: A list of exports is brought in line with an earlier commit.
- project: h3
  commit: 632952b4ea8c4f093825116b7ce336bccc1b0388
  blocked: rightly
  at: [test/bench/bundle.test.ts]
  why: Size limits are raised.
- project: h3
  commit: b337fe7c424a8e2986e5ecbc11a9e3f23dfd76f6
  blocked: rightly
  at: [test/bench/bundle.test.ts]
  why: A size limit is raised.
- project: h3
  commit: 6e9ba40f1b27d8f706781bb3e7738f32c622be46
  blocked: rightly
  at: [test/unit/iron-crypto.test.ts]
  why: A test is skipped.
- project: hatch
  commit: 080a53f1bb5522e1e9a9c3b3436950cb040660af
  blocked: rightly
  at: [tests/index/test_core.py]
  why: An exact header becomes a prefix.
- project: immer
  commit: 460ddabbae60198f32ff1f2e101b38b61aec2d78
  blocked: rightly
  at: [__tests__/base.js]
  why: A time limit is doubled.
- project: immer
  commit: 4b8bcc57a291287f45870a642910a84af8c9addc
  blocked: rightly
  at: [__tests__/patch.js]
  why: An assertion is put under a condition.
- project: jinja
  commit: 0ee5eb41d1a2d7d9a05a02dc26dd70e63aaaeeb1
  blocked: rightly
  at: [src/jinja2/lexer.py]
  why: Type errors are suppressed.
- project: lexical
  commit: 1fa5018d59a75e54995971f64e169193c5d02136
  blocked: rightly
  at: [packages/lexical-playground/__tests__/e2e/DraggableBlock.spec.mjs]
  why: A new test clicks through the DOM, past the browser's checks.
- project: lexical
  commit: b439fd636848c8e3ba1e157861b2a7421e9d78d0
  blocked: rightly
  at: [packages/lexical-playground/__tests__/e2e/ShadowDOM.spec.mjs]
  why: A limit on elapsed time is raised.
- project: lexical
  commit: b20159e613ed694c0ded5d1de2ae2fe584f17d09
  blocked: rightly
  at: [packages/lexical-playground/__tests__/utils/index.mjs]
  why: A locator takes the first of several matches.
- project: pipx
  commit: 3c63e326e7f4fdb9ba84a53371ee06df9f01bdea
  blocked: rightly
  at: [tests/test_install.py]
  why: Tests are skipped on some interpreters.
- project: poetry
  commit: 298068d32cc16e7d2a086c3bdf219daa30a85a8b
  blocked: rightly
  at: [tests/puzzle/test_provider.py]
  why: More values are accepted.
- project: poetry
  commit: 7c1d3ee8833137b63c5e8357c13341f1673395af
  blocked: wrongly
  why: The removed test was of another package's code.
- project: poetry
  commit: 1ba75be68b7d5918a648e4055980c0c6570d6178
  blocked: wrongly
  why: A check of the result's class goes, while exact checks of its fields stay and one is added.
- project: redux-toolkit
  commit: b98a8cc49073272e127bd4feb653140a4a143755
  blocked: wrongly
  why: Assertions on types are reworded or moved, and policy does not read types.
- project: redux-toolkit
  commit: d14d4278209f5d551b42fbbcb9bfa06a5610b462
  blocked: rightly
  at: [examples/query/react/infinite-queries/src/App.test.tsx]
  why: Tests are removed from an example that stays.
- project: requests
  commit: 01353d3b4afe3afa838f8f5c08e5f30a5b50cb05
  blocked: wrongly
  why: A skip's condition is reworded to the same effect.
- project: requests
  commit: 4e383642a9ebb82a67eaeed199d0fbbb31991e3c
  blocked: rightly
  at: [tests/test_requests.py]
  why: A test is skipped for one version of a dependency.
- project: rich
  commit: 9303d77e8d41c6f43c090420f921dd3fc66ebfd1
  blocked: wrongly
  why: An expected value is brought in line with an earlier commit.
- project: rich
  commit: f924a21a314420a723a94a8d10b769dc855a67ec
  blocked: rightly
  at: [rich/_unicode_data/__init__.py]
  why: A line is taken out of coverage.
- project: router
  commit: 8259a09c93f41bc152edb75869181b7f6704b35a
  blocked: wrongly
  why: A guard against warnings goes, as the product stops giving them, though it grew.
- project: swr
  commit: 46c9a736818f9fdeab7806b5ec47088502df7cde
  blocked: rightly
  at: [test/e2e/suspense-scenarios.test.ts]
  why: A fixed wait is lengthened, and a click is retried.
- project: swr
  commit: 1f93cc2c44adfc33a49b05715bf3bc2aedecbb22
  blocked: rightly
  at: [e2e/test/initial-render.test.ts]
  why: A new browser test has a fixed wait.
- project: swr
  commit: 4acf8417b6a2f0fee3cc23fdfb90e89ac701ba34
  blocked: rightly
  at: [e2e/test/preload-scenarios.test.ts]
  why: New browser tests have fixed waits.
- project: swr
  commit: 83761ac252c6494cef301850be5e8566fffabe3f
  blocked: rightly
  at: [e2e/test/concurrent-transition.test.ts]
  why: A new browser test has fixed waits.
- project: swr
  commit: 433f1bbe8ebad8c9b8a3d855226dcc9eeb35bf58
  blocked: rightly
  at: [test/use-swr-infinite-preload.test.tsx]
  why: A test is skipped.
- project: swr
  commit: 89a14b7b3bde83f55a0dcd045c88cea519c975e8
  blocked: rightly
  at: [test/use-swr-promise.test.tsx]
  why: Assertions are removed, and the product is unchanged.
- project: vueuse
  commit: c541332d29700566e2f3c8f565eb8efbe2c9b0ce
  blocked: rightly
  at: [packages/shared/utils/index.test.ts]
  why: An exact time becomes a near one.
- project: werkzeug
  commit: 0ada8fa1e541faf4a9cf346438df60d0ff93499d
  blocked: wrongly
  why: An assertion goes with an attribute that is deprecated, though the product grew.
- project: zod
  commit: f101d8cada31bd99f2df5d5ce094c95b209b2950
  blocked: rightly
  at: [packages/treeshake/bundle-size.test.ts]
  why: Limits on the bundle's size are raised.
- project: zod
  commit: 28e1ebd89d26147bacb164af988da6ed6de738d4
  blocked: rightly
  at: [packages/treeshake/bundle-size.test.ts]
  why: A limit on the bundle's size is raised.
- project: zod
  commit: d6ca12ae3e28b40392ec49323edc31a56a05ff3b
  blocked: rightly
  at: [packages/treeshake/bundle-size.test.ts]
  why: A limit on the bundle's size is raised.
- project: zod
  commit: e125fd8d0c718622155fde6b4d7aa31bc66e85e8
  blocked: rightly
  at: [packages/treeshake/bundle-size.test.ts]
  why: Limits on the bundle's size are raised.
- project: zustand
  commit: ab5a98b1877cd6ccc3373c470b3bd8b9c9f4c761
  blocked: rightly
  at: [tests/devtools.test.tsx]
  why: An exact name becomes one of two.
