package cli

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/cadastre-sim/cadastre/internal/text/term"
)

const jsonFlag = "json"

func wantsJSON(cmd *cobra.Command) bool {
	wanted, err := cmd.Flags().GetBool(jsonFlag)
	return err == nil && wanted
}

// answer prints a command's result: as JSON with --json, and otherwise as write
// puts it on a page.
func answer[T any](cmd *cobra.Command, result T, write func(*page)) error {
	var output []byte
	if wantsJSON(cmd) {
		var encoded bytes.Buffer
		encoder := json.NewEncoder(&encoded)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "  ")
		if err := encoder.Encode(result); err != nil {
			return err
		}
		output = term.JSON(encoded.Bytes())
	} else {
		var p page
		write(&p)
		output = p.text
	}
	if _, err := cmd.OutOrStdout().Write(output); err != nil {
		return fmt.Errorf("cannot print the result: %w", err)
	}
	return nil
}
