-- In order of preference: the server follows code and settings across a whole repository.
local root_markers = { ".git", ".kafka-config-lsp.yml", "pom.xml", "build.gradle", "build.gradle.kts" }

---@type vim.lsp.Config
return {
  cmd = { "kafka-config-lsp", "server" },
  filetypes = { "jproperties", "yaml" },
  root_dir = function(buffer, start)
    -- Neovim gives every unnamed buffer the same URI, and cannot route diagnostics back to one.
    if vim.api.nvim_buf_get_name(buffer) == "" then
      return
    end
    for _, marker in ipairs(root_markers) do
      local root = vim.fs.root(buffer, marker)
      if root then
        return start(root)
      end
    end
    start(nil)
  end,
  get_language_id = function(_, filetype)
    return filetype == "jproperties" and "properties" or filetype
  end,
  before_init = function(params, config)
    -- Sent with `initialize` too, so that the first diagnostics already follow the settings.
    local settings = vim.tbl_get(config, "settings", "kafkaConfig")
    if settings and next(settings) then
      params.initializationOptions = settings
    end
  end,
}
