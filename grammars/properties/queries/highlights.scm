(comment) @comment

((comment) @punctuation.special
  (#match? @punctuation.special "^[#!]---[ \t]*$"))

(key) @property

(separator) @operator

(value) @string

((value) @number
  (#match? @number "^[+-]?[0-9]+$"))

((value) @boolean
  (#any-of? @boolean "true" "false"))
