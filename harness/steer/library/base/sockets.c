#include "base/sockets.h"

#include <netinet/in.h>
#include <sys/socket.h>

uint16_t port_of(int descriptor, bool of_peer) {
  // Both families keep the port in the same place.
  struct sockaddr_in6 address = {0};
  socklen_t length = sizeof address;
  int saved = errno;
  int result = of_peer ? getpeername(descriptor, (struct sockaddr *)&address, &length)
                       : getsockname(descriptor, (struct sockaddr *)&address, &length);
  errno = saved;
  return result == 0 ? address.sin6_port : 0;
}

uint16_t port_of_last_peer(int descriptor) {
  struct sockaddr_in address = {0};
  socklen_t length = sizeof address;
  int saved = errno;
  getsockopt(descriptor, SOL_SOCKET, SO_PEERNAME, &address, &length);
  errno = saved;
  return address.sin_port;
}

pid_t process_of_peer(int descriptor) {
  struct ucred peer = {.uid = -1};
  int saved = errno;
  getsockopt(descriptor, SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){sizeof peer});
  errno = saved;
  return peer.uid == (uid_t)-1 ? -1 : peer.pid;
}
