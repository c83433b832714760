// SPDX-License-Identifier: GPL-2.0
/*
 * A client of the family that is not gpuprofctl.
 *
 *	netlink-client send COMMAND [ATTRIBUTE BYTES VALUE]...
 *		prints the errno, and any extended-ack message
 *	netlink-client listen
 *		prints "ready", and each state up to GPUPROF_STATE_ENDED
 */
#include <netlink/genl/ctrl.h>
#include <netlink/genl/genl.h>

#include "common.h"
#include "gpuprof_netlink.h"

static struct nlmsghdr *receive(struct nl_sock *socket)
{
	static uint64_t buffer[8192];

	must(recv(nl_socket_get_fd(socket), buffer, sizeof(buffer), 0),
	     "receive");
	return (void *)buffer;
}

static void send_command(struct nl_sock *socket, char **words)
{
	int family = (int)must(genl_ctrl_resolve(socket, GPUPROF_GENL_NAME),
			       "family");
	struct nl_msg *message = nlmsg_alloc();
	const struct nlmsgerr *ack;
	struct nlmsghdr *reply;
	struct nlattr *why;
	const int on = 1;

	must(setsockopt(nl_socket_get_fd(socket), SOL_NETLINK, NETLINK_EXT_ACK,
			&on, sizeof(on)),
	     "extended ack");
	must(setsockopt(nl_socket_get_fd(socket), SOL_NETLINK, NETLINK_CAP_ACK,
			&on, sizeof(on)),
	     "capped ack");

	genlmsg_put(message, NL_AUTO_PORT, NL_AUTO_SEQ, family, 0, 0,
		    to_number(*words++), GPUPROF_GENL_VERSION);
	for (; *words; words += 3) {
		int type = (int)to_number(words[0]),
		    bytes = (int)to_number(words[1]);
		uint64_t value = to_number(words[2]);

		must(nla_put(message, type, bytes, &value), "attribute");
	}
	must(nl_send_auto(socket, message), "send");

	do {
		reply = receive(socket);
	} while (reply->nlmsg_type != NLMSG_ERROR);
	ack = nlmsg_data(reply);
	why = nlmsg_find_attr(reply, sizeof(*ack), NLMSGERR_ATTR_MSG);
	printf("%s%s%s\n", ack->error ? strerrorname_np(-ack->error) : "OK",
	       why ? " " : "", why ? nla_get_string(why) : "");
}

static void listen_to_events(struct nl_sock *socket)
{
	int group = (int)must(genl_ctrl_resolve_grp(socket, GPUPROF_GENL_NAME,
						    GPUPROF_GENL_GROUP),
			      "group");
	uint32_t state;

	must(nl_socket_add_membership(socket, group), "join");
	setlinebuf(stdout);
	puts("ready");
	do {
		state = nla_get_u32(nlmsg_find_attr(
			receive(socket), GENL_HDRLEN, GPUPROF_A_STATE));
		printf("%u\n", state);
	} while (state != GPUPROF_STATE_ENDED);
}

int main(int argc, char **argv)
{
	struct nl_sock *socket = nl_socket_alloc();

	must(genl_connect(socket), "connect");
	if (argc > 2 && !strcmp(argv[1], "send"))
		send_command(socket, argv + 2);
	else
		listen_to_events(socket);
	return 0;
}
