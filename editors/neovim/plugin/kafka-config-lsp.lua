-- Neovim has no file type for *.config, and without one no server starts.
-- The lowest priority leaves alone every file that something else recognises.
vim.filetype.add({
  pattern = {
    [".*%.config"] = {
      function(_, buffer)
        for _, line in ipairs(buffer and vim.api.nvim_buf_get_lines(buffer, 0, 100, false) or {}) do
          if line:match("^%s*[%w_-]+%.[%w_.-]+%s*=") then
            return "jproperties"
          end
        end
      end,
      { priority = -math.huge },
    },
  },
})

-- An autocommand rather than `on_attach`, which a user's own would replace.
vim.api.nvim_create_autocmd("LspAttach", {
  group = vim.api.nvim_create_augroup("kafka-config-lsp", {}),
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if client and client.name == require("kafka-config-lsp").name then
      require("kafka-config-lsp.watch").attach(client, event.buf)
    end
  end,
})
