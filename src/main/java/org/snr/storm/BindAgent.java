package org.snr.storm;

import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Makes Storm listen on one address: {@code -javaagent:THIS.jar=10.0.0.7}. Storm has no setting for that, and by default
 * anyone who reaches Nimbus can run code. Its servers all bind {@code new InetSocketAddress(port)}, which this turns
 * into {@code new InetSocketAddress(address, port)} as they load. Spark's server binds the host that it advertises, which a
 * host behind NAT does not have, so this replaces that too.
 */
public final class BindAgent implements ClassFileTransformer {
    private static final String SPARK = "org/apache/spark/network/server/TransportServer";
    private static final Set<String> SERVERS = Set.of(
            SPARK,
            "org/apache/storm/messaging/netty/Server",
            "org/apache/storm/thrift/transport/TNonblockingServerSocket",
            "org/apache/storm/thrift/transport/TServerTransport$AbstractServerTransportArgs",
            "org/apache/storm/thrift/transport/TServerSocket");

    private final String address;

    BindAgent(String address) {
        this.address = address;
    }

    public static void premain(String address, Instrumentation instrumentation) throws IOException {
        WorkerLaunches.follow();
        instrumentation.addTransformer(new BindAgent(address));
    }

    @Override
    public byte[] transform(ClassLoader loader, String name, Class<?> old, ProtectionDomain domain, byte[] code) {
        if (name == null || !SERVERS.contains(name)) {
            return null;
        }
        ClassWriter changed = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        new ClassReader(code).accept(new Methods(changed, name.equals(SPARK)), 0);
        return changed.toByteArray();
    }

    private final class Methods extends ClassVisitor {
        private final boolean replacesHost;

        Methods(ClassVisitor next, boolean replacesHost) {
            super(Opcodes.ASM9, next);
            this.replacesHost = replacesHost;
        }

        @Override
        public MethodVisitor visitMethod(int access, String name, String type, String signature, String[] thrown) {
            return new MethodVisitor(api, super.visitMethod(access, name, type, signature, thrown)) {
                @Override
                public void visitMethodInsn(
                        int opcode, String owner, String called, String takes, boolean isInterface) {
                    boolean wildcard = owner.equals("java/net/InetSocketAddress") && takes.equals("(I)V");
                    boolean named = replacesHost
                            && owner.equals("java/net/InetSocketAddress")
                            && takes.equals("(Ljava/lang/String;I)V");
                    if (named) {
                        super.visitInsn(Opcodes.SWAP);
                        super.visitInsn(Opcodes.POP);
                    }
                    if (wildcard || named) {
                        super.visitLdcInsn(address);
                        super.visitInsn(Opcodes.SWAP);
                    }
                    super.visitMethodInsn(
                            opcode, owner, called, wildcard ? "(Ljava/lang/String;I)V" : takes, isInterface);
                }
            };
        }
    }
}
