local M = { name = "kafka_config_lsp" }

---Changes settings for the servers that are running and for those that start later.
---@param settings table<string, string|number|string[]> see |kafka-config-lsp-settings|
function M.configure(settings)
  local change = { kafkaConfig = settings }
  vim.lsp.config(M.name, { settings = change })
  for _, client in ipairs(vim.lsp.get_clients({ name = M.name })) do
    client.settings = vim.tbl_deep_extend("force", client.settings, change)
    client:notify("workspace/didChangeConfiguration", { settings = client.settings })
  end
end

return M
