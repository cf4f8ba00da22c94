// Java .properties, as Properties.load reads it. Escapes are decoded by the grammar's user.

const continuation = /\\(\r\n|\r|\n)[ \t\f]*/;
const escape = /\\[^\r\n]/;
const blank = choice(/[ \t\f]/, continuation);

// A backslash can be left over only at the end of the file.
const run = (first, rest) =>
  token(choice(seq(choice(first, escape), repeat(choice(rest, escape, continuation)), optional("\\")), "\\"));

export default grammar({
  name: "properties",

  extras: () => [],

  inline: ($) => [$._line],

  rules: {
    document: ($) => seq(optional($._blanks), repeat(choice(seq($._line, $._break), $._break)), optional($._line)),

    _line: ($) => choice($.comment, $.property),

    property: ($) =>
      choice(
        seq($.key, optional(seq(choice($.separator, $._blanks), optional($.value)))),
        seq($.separator, optional($.value)),
      ),

    comment: () => /[#!][^\r\n]*/,

    key: () => run(/[^ \t\f\r\n\\=:#!]/, /[^ \t\f\r\n\\=:]/),

    separator: () => token(seq(repeat(blank), /[=:]/, repeat(blank))),

    value: () => run(/[^ \t\f\r\n\\]/, /[^\r\n\\]/),

    _blanks: () => token(repeat1(blank)),

    _break: () => token(seq(/[\r\n]/, repeat(choice(blank, /[\r\n]/)))),
  },
});
