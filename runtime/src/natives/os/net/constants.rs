//! What the JDK asks about Linux's sockets.

use crate::api::natives;
use libc::{sockaddr_in, sockaddr_in6};
use std::mem::offset_of;

macro_rules! constants {
    ($($class:ident { $($name:ident: $type:ty = $value:expr,)* })*) => {
        natives!($(mod $class { $(fn $name() -> $type { $value as $type })* })*);
    };
}

constants! {
    sun_nio_ch_Net {
        isReusePortAvailable0: bool = true,
        isExclusiveBindAvailable: i32 = -1,
        shouldShutdownWriteBeforeClose0: bool = false,
        shouldSetBothIPv4AndIPv6Options0: bool = true,
        canIPv6SocketJoinIPv4Group0: bool = true,
        canJoin6WithIPv4Group0: bool = false,
        canUseIPv6OptionsWithIPv4LocalAddress0: bool = true,
        pollinValue: i16 = libc::POLLIN,
        polloutValue: i16 = libc::POLLOUT,
        pollerrValue: i16 = libc::POLLERR,
        pollhupValue: i16 = libc::POLLHUP,
        pollnvalValue: i16 = libc::POLLNVAL,
        pollconnValue: i16 = libc::POLLOUT,
    }
    sun_nio_ch_NativeSocketAddress {
        AFINET: i32 = libc::AF_INET,
        AFINET6: i32 = libc::AF_INET6,
        sizeofSockAddr4: i32 = size_of::<sockaddr_in>(),
        sizeofSockAddr6: i32 = size_of::<sockaddr_in6>(),
        sizeofFamily: i32 = size_of::<libc::sa_family_t>(),
        offsetFamily: i32 = offset_of!(sockaddr_in, sin_family),
        offsetSin4Port: i32 = offset_of!(sockaddr_in, sin_port),
        offsetSin4Addr: i32 = offset_of!(sockaddr_in, sin_addr),
        offsetSin6Port: i32 = offset_of!(sockaddr_in6, sin6_port),
        offsetSin6Addr: i32 = offset_of!(sockaddr_in6, sin6_addr),
        offsetSin6ScopeId: i32 = offset_of!(sockaddr_in6, sin6_scope_id),
        offsetSin6FlowInfo: i32 = offset_of!(sockaddr_in6, sin6_flowinfo),
    }
    sun_nio_ch_UnixDomainSockets {
        init: bool = true,
    }
    // The desktop's proxy settings are not read.
    sun_net_spi_DefaultProxySelector {
        init: bool = false,
    }
    jdk_net_LinuxSocketOptions {
        keepAliveOptionsSupported0: bool = true,
        quickAckSupported0: bool = true,
        incomingNapiIdSupported0: bool = true,
    }
}
