package server

import (
	"fmt"
	"io"
	"net"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAnUnreadableBodyIsTheClientsFault(t *testing.T) {
	c := serve(t, iron)
	for _, rest := range []string{
		"Content-Length: 50\r\n\r\n{\"days\": 1}",
		"Transfer-Encoding: chunked\r\n\r\nb\r\n{\"days\": 1}\r\n",
		"Transfer-Encoding: chunked\r\n\r\nzz\r\n",
	} {
		connection, err := net.Dial("tcp", strings.TrimPrefix(c.url, "http://"))
		require.NoError(t, err)
		fmt.Fprint(connection, "POST /v1/advance HTTP/1.1\r\nHost: localhost\r\n", rest)
		require.NoError(t, connection.(*net.TCPConn).CloseWrite())
		reply, err := io.ReadAll(connection)
		require.NoError(t, err)
		require.NoError(t, connection.Close())
		assert.Regexp(t, `(?s)^HTTP/1.1 400 .*"detail":"the body is cut short`, string(reply))
	}
	assert.Equal(t, "0", c.field("GET /v1/world", "tick"))
}
