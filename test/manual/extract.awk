# Turns the C++ snippets of Markdown pages into one program; doc/development.md has the rules.
# Usage: awk -v output=FILE -f extract.awk PAGE...

function end_page() {
  if (body == "" && declarations == "") return
  name = "page_" ++pages
  code = code "namespace " name " {\n" declarations
  code = code "struct snippets : names {\nvoid run() {\n" body closing "\n}\n};\n}\n"
  calls = calls "  " name "::snippets().run();\n"
  body = declarations = closing = ""
}

FNR == 1 { end_page() }

kind == "" && /^```(cpp|c\+\+)( |$)/ {
  kind = NF > 1 ? $2 : "statements"
  first = FNR + 1
  text = "#line " first " \"" FILENAME "\"\n"
  next
}

kind != "" && /^```/ {
  if (kind == "statements") {
    body = body "{\n" text "expect_no_failure(\"" FILENAME ":" first "\");\n"
    closing = closing "}"
  } else if (kind == "declarations") {
    declarations = declarations text
  } else if (kind != "fragment") {
    includes = includes "#error " FILENAME ":" first ": unknown kind of snippet: " kind "\n"
  }
  kind = ""
}

kind != "" && kind != "fragment" && /^#include/ {
  includes = includes $0 "\n"
  $0 = ""
}

kind != "" { text = text $0 "\n" }

END {
  end_page()
  if (!pages) includes = "#error no snippet was found\n"
  printf "#include \"names.hpp\"\n%s%sint main() {\n%s}\n", includes, code, calls > output
}
