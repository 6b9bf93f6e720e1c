package dev.runnext.applications;

import dev.runnext.samples.serving.Leash;
import dev.runnext.samples.serving.Site;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.ServerChannel;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.TimeUnit;

/** Serves the {@link Site} from Netty's event loops. The first argument is nio or epoll. */
public final class NettyServer extends ChannelInitializer<Channel> {
  private final Site site = new Site();

  public static void main(String[] args) throws Exception {
    switch (args[0]) {
      case "nio" -> serve(args, NioIoHandler.newFactory(), NioServerSocketChannel.class);
      case "epoll" -> serve(args, EpollIoHandler.newFactory(), EpollServerSocketChannel.class);
      default -> throw new IllegalArgumentException("no transport is named " + args[0]);
    }
  }

  private static void serve(
      String[] args, IoHandlerFactory transport, Class<? extends ServerChannel> listenerType)
      throws Exception {
    EventLoopGroup loops = new MultiThreadIoEventLoopGroup(transport);
    try {
      Channel listener =
          new ServerBootstrap()
              .group(loops)
              .channel(listenerType)
              .childHandler(new NettyServer())
              .bind(InetAddress.getLoopbackAddress(), 0)
              .sync()
              .channel();
      Leash.serve(args, ((InetSocketAddress) listener.localAddress()).getPort());
    } finally {
      loops.shutdownGracefully(0, 10, TimeUnit.SECONDS).sync().get();
    }
  }

  @Override
  protected void initChannel(Channel channel) {
    channel.pipeline().addLast(new HttpServerCodec(), new Pages());
  }

  private final class Pages extends SimpleChannelInboundHandler<HttpRequest> {
    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // A void promise fails to exceptionCaught.
    protected void channelRead0(ChannelHandlerContext context, HttpRequest request)
        throws Exception {
      FullHttpResponse response =
          new DefaultFullHttpResponse(
              request.protocolVersion(),
              HttpResponseStatus.OK,
              ByteBufUtil.writeUtf8(context.alloc(), site.page(request.uri())));
      HttpUtil.setContentLength(response, response.content().readableBytes());
      context.writeAndFlush(response, context.voidPromise());
    }
  }
}
