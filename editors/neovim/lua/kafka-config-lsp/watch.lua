-- On Linux Neovim refuses a server's file watchers, since watching a whole tree is slow there.
-- This reports what matters most instead: the files that Neovim writes, and the folders above each
-- attached buffer, which hold its other profiles, its build file and .kafka-config-lsp.yml.
local M = {}

local FileChangeType = vim.lsp.protocol.FileChangeType

---@type table<string, uv.uv_fs_event_t>
local watchers = {}

---@param client vim.lsp.Client
---@return boolean
local function watches_for_itself(client)
  return vim.tbl_get(client.capabilities, "workspace", "didChangeWatchedFiles", "dynamicRegistration") == true
end

---@param path string
local function report(path)
  local type = vim.uv.fs_stat(path) and FileChangeType.Changed or FileChangeType.Deleted
  for _, client in ipairs(vim.lsp.get_clients({ name = require("kafka-config-lsp").name })) do
    client:notify("workspace/didChangeWatchedFiles", { changes = { { uri = vim.uri_from_fname(path), type = type } } })
  end
end

---@param folder string
local function watch(folder)
  local watcher = not watchers[folder] and vim.uv.new_fs_event()
  if not watcher then
    return
  end
  local on_change = vim.schedule_wrap(function(_, name)
    if name then
      report(vim.fs.joinpath(folder, name))
    end
  end)
  if watcher:start(folder, {}, on_change) then
    watchers[folder] = watcher
  else
    watcher:close()
  end
end

---@param client vim.lsp.Client
---@param buffer integer
function M.attach(client, buffer)
  if watches_for_itself(client) then
    return
  end
  for folder in vim.fs.parents(vim.api.nvim_buf_get_name(buffer)) do
    watch(folder)
    if folder == (client.root_dir or folder) then
      break
    end
  end
  vim.api.nvim_create_autocmd("BufWritePost", {
    group = vim.api.nvim_create_augroup("kafka-config-lsp.watch", {}),
    callback = function(event)
      report(event.match)
    end,
  })
end

return M
