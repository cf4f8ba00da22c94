local M = {}

local name = require("kafka-config-lsp").name

---@param program string
local function check_binary(program)
  if vim.fn.executable(program) == 0 then
    vim.health.error(program .. " was not found", "Put it on PATH, or set `cmd`: see :help kafka-config-lsp-setup")
    return
  end
  local result = vim.system({ program, "--version" }, { text = true }):wait(30000)
  if result.code == 0 then
    vim.health.ok(vim.trim(result.stdout) .. " at " .. vim.fn.exepath(program))
  else
    vim.health.error(program .. " --version failed: " .. vim.trim(result.stderr))
  end
end

function M.check()
  vim.health.start("kafka-config-lsp")
  if vim.fn.has("nvim-0.11") == 0 then
    vim.health.error("Neovim 0.11 or newer is needed")
    return
  end

  local cmd = vim.lsp.config[name].cmd
  if type(cmd) == "table" then
    check_binary(cmd[1])
  end
  -- is_enabled came with Neovim 0.11.2.
  if vim.lsp.is_enabled and not vim.lsp.is_enabled(name) then
    vim.health.warn("The server is not enabled", ('Add vim.lsp.enable("%s") to init.lua'):format(name))
  end

  local clients = vim.lsp.get_clients({ name = name })
  for _, client in ipairs(clients) do
    vim.health.ok("Running for " .. (client.root_dir or "files outside a project"))
  end
  if #clients == 0 then
    vim.health.info("Not running. It starts with the first .properties or YAML file")
  end
end

return M
