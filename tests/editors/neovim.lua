-- Runs inside a Neovim that the manual's snippet has set up, in a copy of ./workspace.
local tests = {}

local function test(name, body)
  table.insert(tests, { name = name, body = body })
end

local function eventually(what, condition)
  assert(vim.wait(30000, condition, 10), "timed out waiting for " .. what)
end

local function text(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, false), "\n")
end

local function contains(haystack, needle)
  assert(haystack:find(needle, 1, true), ("no %q in:\n%s"):format(needle, haystack))
end

local function press(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), "mx", false)
end

local function expect_rules(rules)
  eventually("the findings " .. vim.inspect(rules), function()
    local found = vim.tbl_map(function(diagnostic)
      return diagnostic.code
    end, vim.diagnostic.get(0))
    return vim.deep_equal(found, rules)
  end)
  return vim.diagnostic.get(0)
end

local function hover()
  press("K")
  eventually("a hover", function()
    return vim.b.lsp_floating_preview ~= nil
  end)
  local window = vim.b.lsp_floating_preview
  local shown = text(vim.api.nvim_win_get_buf(window))
  vim.api.nvim_win_close(window, true)
  return shown
end

local function take_first_fix()
  vim.ui.select = function(items, _, choose)
    choose(items[1], 1)
  end
  press("gra")
end

for _, file in ipairs({ "billing/application.yml", "clients/consumer.properties", "clients/client.config" }) do
  test("warning, hover, quick fix and all-clear in " .. file, function()
    vim.cmd.edit(file)
    local before = text(0)
    local warning = expect_rules({ "poll-budget-tight" })[1]
    assert(warning.severity == vim.diagnostic.severity.WARN, "not a warning")
    contains(warning.message, "200 s")
    local page = vim.uri_to_fname(warning.user_data.lsp.codeDescription.href)
    contains(table.concat(vim.fn.readfile(page), "\n"), "poll-budget-tight")

    vim.api.nvim_win_set_cursor(0, { warning.lnum + 1, warning.col })
    contains(hover(), "200 s")

    take_first_fix()
    expect_rules({})
    assert(text(0) == before:gsub("500", "375"), text(0))
  end)
end

test("a file that was never saved is checked, with an inlay hint", function()
  vim.cmd.edit("clients/new.properties")
  vim.lsp.inlay_hint.enable(true, { bufnr = 0 })
  vim.api.nvim_buf_set_lines(0, 0, -1, false, { "# 每批 kafka", "# kafka-config: p99=2s", "max.poll.records=500" })
  expect_rules({ "poll-budget-exceeded" })
  eventually("an inlay hint", function()
    return #vim.lsp.inlay_hint.get({ bufnr = 0 }) > 0
  end)
end)

test("editor settings take effect at once", function()
  local configure = require("kafka-config-lsp").configure
  vim.cmd.edit("clients/undeclared.properties")
  configure({ p99 = "2s" })
  expect_rules({ "poll-budget-exceeded" })
  configure({ p99 = "250ms", safetyFactor = 3 })
  expect_rules({ "poll-budget-tight" })
  configure({ p99 = "", safetyFactor = "" })
  expect_rules({})
end)

test("a settings file written by another program takes effect at once", function()
  vim.cmd.edit("clients/undeclared.properties")
  vim.fn.writefile({ "p99: 2s" }, ".kafka-config-lsp.yml")
  expect_rules({ "poll-budget-exceeded" })
  vim.fn.delete(".kafka-config-lsp.yml")
  expect_rules({})
end)

test("a server that starts later gets the settings", function()
  local client = vim.lsp.get_clients()[1]
  client:stop()
  eventually("the server to stop", function()
    return vim.lsp.get_client_by_id(client.id) == nil
  end)
  require("kafka-config-lsp").configure({ p99 = "2s" })
  vim.cmd.edit("clients/undeclared.properties")
  expect_rules({ "poll-budget-exceeded" })
end)

test("other .config files keep their file type", function()
  vim.fn.writefile({ '<?xml version="1.0"?>', "<configuration/>" }, "app.config")
  vim.cmd.edit("app.config")
  assert(vim.bo.filetype == "xml", vim.bo.filetype)
end)

test(":help finds the page", function()
  vim.cmd.helptags(vim.fs.dirname(vim.api.nvim_get_runtime_file("doc/kafka-config-lsp.txt", false)[1]))
  vim.cmd.help("kafka-config-lsp-settings")
  contains(vim.api.nvim_get_current_line(), "SETTINGS")
  vim.cmd.helpclose()
end)

test(":checkhealth finds the server, or says that it is missing", function()
  local function expect_report(words)
    vim.cmd("silent checkhealth kafka-config-lsp")
    eventually(words, function()
      return text(0):find(words, 1, true) ~= nil
    end)
  end
  expect_report("OK kafka-config-lsp ")
  vim.lsp.config("kafka_config_lsp", { cmd = { "no-such-server", "server" } })
  expect_report("ERROR no-such-server was not found")
end)

local failed = 0
io.write(("Neovim %s\n"):format(vim.version()))
for _, case in ipairs(tests) do
  local passed, problem = pcall(case.body)
  io.write(passed and ("ok    %s\n"):format(case.name) or ("FAIL  %s\n%s\n"):format(case.name, problem))
  failed = failed + (passed and 0 or 1)
end
io.write(("neovim: %d passed, %d failed\n"):format(#tests - failed, failed))
vim.cmd(failed == 0 and "qall!" or "cquit")
